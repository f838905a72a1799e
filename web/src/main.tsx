import { effect } from "@preact/signals";
import { render } from "preact";
import { App } from "./App";
import { preparePictures } from "./catalogue";
import { dealer } from "./engine/client";
import { workOffline } from "./offline/register";
import { settings } from "./storage/settings";

effect(() => {
  document.documentElement.dataset.theme = settings.value.theme;
});
const root = document.getElementById("app") as HTMLElement;
root.replaceChildren();
render(<App />, root);

// A failure is reported where the engine is first needed, with a way to try again.
dealer.start().ready.then(workOffline, workOffline);
preparePictures();
