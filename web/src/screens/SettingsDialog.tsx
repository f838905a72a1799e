import { Choice, Switch } from "../parts/controls";
import { Dialog } from "../parts/Dialog";
import { changeSettings, settings } from "../storage/settings";

const THEMES = [
  ["system", "Automatic"],
  ["light", "Light"],
  ["dark", "Dark"],
] as const;
const KEYS = [
  ["D", "Deal"],
  ["W, R", "Play from the waste, or the reserve"],
  ["1 to 4", "Play from that pile"],
  ["H", "Hint; again, to play it"],
  ["U, Y", "Undo, redo"],
  ["←, →", "Step through a line"],
  ["7 H", "In a grid of cards, pick that card"],
];

export function SettingsDialog({ onClose }: { onClose(): void }) {
  const { theme, contrasting_cards, shortcuts } = settings.value;
  return (
    <Dialog title="Settings" onClose={onClose}>
      <Choice
        legend="Theme"
        choices={THEMES}
        value={theme}
        onChange={(theme) => changeSettings({ theme })}
      />
      <Switch
        isOn={contrasting_cards}
        onChange={(contrasting_cards) => changeSettings({ contrasting_cards })}
        hint="Clubs and spades are white on black, so red and black need no colour vision."
      >
        High-contrast cards
      </Switch>
      <Switch
        isOn={shortcuts}
        onChange={(shortcuts) => changeSettings({ shortcuts })}
        hint="Tab and Enter reach everything without them."
      >
        Keyboard shortcuts
      </Switch>
      <dl class="keys">
        {KEYS.map(([keys, meaning]) => (
          <div key={keys}>
            <dt>{keys}</dt>
            <dd>{meaning}</dd>
          </div>
        ))}
      </dl>
    </Dialog>
  );
}
