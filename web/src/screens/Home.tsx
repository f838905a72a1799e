import { cardPicture, catalogue } from "../catalogue";
import { address } from "../routes";
import { SCREENS } from "./index";

const FAN = ["TC", "JD", "QS", "KH", "AS"];

export function Home({ isLost }: { isLost: boolean }) {
  return (
    <>
      <section class="hero">
        <div class="fan" aria-hidden="true">
          {FAN.map((card) => (
            <img key={card} src={cardPicture(card)} alt="" />
          ))}
        </div>
        <div class="stack">
          <h1>Canfield solitaire</h1>
          <p>
            Buy the pack for $50, and win it back card by card. Then find out whether it was you or
            the deal.
          </p>
          <a class="button" href={address("play")}>
            Play now
          </a>
        </div>
      </section>
      <div class="page wide stack">
        {isLost && (
          <p class="trouble" role="alert">
            That link leads to no screen of this app.
          </p>
        )}
        <div class="doors">
          {SCREENS.map(
            (screen) =>
              "question" in screen && (
                <a key={screen.name} class="panel" href={address(screen.name)}>
                  <screen.icon aria-hidden="true" />
                  <h2>{screen.question}</h2>
                  <p>{screen.answer}</p>
                </a>
              ),
          )}
        </div>
        <small class="centred">
          It all runs on your device, and works offline. The money is make-believe. Version{" "}
          {catalogue.version}. <a href="./licences.txt">Licences</a>
        </small>
      </div>
    </>
  );
}
