import { Settings, X } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useEffect, useErrorBoundary, useRef, useState } from "preact/hooks";
import icon from "./icon.svg";
import { notices, withdraw } from "./notices";
import { Button } from "./parts/controls";
import { address, route } from "./routes";
import { Home } from "./screens/Home";
import { SCREENS } from "./screens/index";
import { SettingsDialog } from "./screens/SettingsDialog";

export function App() {
  const { screen, query, visit } = route.value;
  const shown = SCREENS.find(({ name }) => name === screen);
  const main = useRef<HTMLElement>(null);
  const [showsSettings, setShowsSettings] = useState(false);

  useEffect(() => {
    document.title = shown ? `${shown.label} - cardproof` : "cardproof: Canfield solitaire";
    if (visit > 0) main.current?.focus();
  }, [visit]);

  return (
    <>
      <header class="top">
        <a class="brand" href={address("")} aria-label="cardproof: home">
          <img src={icon} alt="" />
          <b>cardproof</b>
        </a>
        <nav aria-label="Screens">
          {SCREENS.map(({ name, label, icon: Icon }) => (
            <a key={name} href={address(name)} aria-current={name === screen ? "page" : undefined}>
              <Icon aria-hidden="true" />
              {label}
            </a>
          ))}
        </nav>
        <Button
          icon={Settings}
          kind="quiet"
          label="Settings"
          onClick={() => setShowsSettings(true)}
        />
      </header>
      <Notices />
      <main key={visit} ref={main} tabIndex={-1}>
        <Guard>{shown ? <shown.Page query={query} /> : <Home isLost={screen !== ""} />}</Guard>
      </main>
      {showsSettings && <SettingsDialog onClose={() => setShowsSettings(false)} />}
    </>
  );
}

function Notices() {
  return (
    <section class="notices" aria-label="Notices" aria-live="polite">
      {notices.value.map(({ topic, words, remedy }) => (
        <div key={topic}>
          <p>{words}</p>
          {remedy && <Button onClick={remedy.act}>{remedy.label}</Button>}
          <Button icon={X} kind="quiet" label="Dismiss" onClick={() => withdraw(topic)} />
        </div>
      ))}
    </section>
  );
}

function Guard({ children }: { children: ComponentChildren }) {
  const [error] = useErrorBoundary();
  if (!error) return children;
  return (
    <div class="page stack">
      <h1>Something went wrong</h1>
      <p role="alert">{`This screen could not be drawn (${error}). Your games are saved; please reload.`}</p>
    </div>
  );
}
