import { announce } from "../notices";

// The networks for other rules are large, so they do not compete with a first visit's start.
const DELAY_OF_THE_REST_MS = 10_000;

/** Where a browser has no service workers, as over plain HTTP, the site just needs its server. */
export async function workOffline(): Promise<void> {
  const workers = navigator.serviceWorker;
  const registration = await workers?.register("./service-worker.js").catch(() => undefined);
  if (!registration) return;

  let hasRelease = workers.controller !== null;
  workers.addEventListener("controllerchange", () => {
    // The old release's files are gone, so every tab moves on. Their games are saved.
    if (hasRelease) location.reload();
    hasRelease = true;
  });
  const offerUpdate = () => {
    if (!(registration.waiting && workers.controller)) return;
    const act = () => registration.waiting?.postMessage("take over");
    announce("update", "A new version of cardproof is ready.", { label: "Update", act });
  };
  const watch = () => registration.installing?.addEventListener("statechange", offerUpdate);
  registration.addEventListener("updatefound", watch);
  watch();
  offerUpdate();

  const { active } = await workers.ready;
  setTimeout(() => active?.postMessage("keep the rest"), DELAY_OF_THE_REST_MS);
}
