import { useSignal } from "@preact/signals";
import { sentences } from "../../words";
import { enter, game, paste } from "./game";
import {
  brokenPlaces,
  entryAt,
  faults,
  HEADER_DIGITS,
  isCrowded,
  isHeader,
  type Place,
  placeName,
  placesOf,
  sizeOf,
} from "./grid";

const MOST_EXPLAINED = 2;

const ARROWS: Readonly<Record<string, Place>> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

/** The grid as fields to type into, with its broken lines marked. */
export function Sheet() {
  const grid = game.visible.value;
  const size = sizeOf(grid);
  const broken = brokenPlaces(grid);
  return (
    <div class={isCrowded(grid) ? "sheet long" : "sheet"} style={{ "--size": size }}>
      <span aria-hidden="true" class="corner">
        + ×
      </span>
      {placesOf(grid)
        .slice(1)
        .map((place) => (
          <Field key={String(place)} place={place} broken={broken.has(String(place))} />
        ))}
    </div>
  );
}

export function BrokenLines() {
  const broken = faults(game.visible.value).map(({ text }) => `${text}.`);
  const unsaid = broken.length - MOST_EXPLAINED;
  return (
    <p role="status" aria-label="Broken lines" class={broken.length ? "caption bad" : "caption"}>
      {sentences(...broken.slice(0, MOST_EXPLAINED), unsaid > 0 && `And ${unsaid} more.`) ||
        (game.shown.value
          ? "The solution’s digits are green."
          : "Type a digit into a cell. Given digits are bold, on grey.")}
    </p>
  );
}

function Field({ place, broken }: { place: Place; broken: boolean }) {
  const [row, column] = place;
  const entry = entryAt(game.visible.value, place);
  // On its way from 105 to 205 a header reads 05, and must keep its zero.
  const typed = useSignal<string | null>(null);
  const isTyped = typed.value !== null && (Number(typed.value) || null) === entry;
  const value = isTyped ? (typed.value ?? "") : String(entry ?? "");
  const header = isHeader(place);
  const given = entryAt(game.challenge.value, place) !== null;
  const blamed = game.blamed.value.includes(String(place));
  // In play, neither Tab nor an arrow strays onto a header, where a digit changes the challenge.
  const { settingUp } = game.state.value;
  const kinds = {
    header,
    above: row === 0,
    beside: column === 0,
    diagonal: row === column,
    given,
    blamed,
    found: entry !== entryAt(game.position.value, place),
  };

  function onInput({
    currentTarget: field,
    data,
  }: InputEvent & { currentTarget: HTMLInputElement }) {
    // In a cell, the digit just typed replaces the one that was there.
    const text = header ? field.value : (data ?? field.value);
    const isValid = (header ? /^\d*$/ : /^[1-9]?$/).test(text);
    if (isValid) enter(place, Number(text) || null);
    if (isValid && header) typed.value = text;
    else field.value = String(entryAt(game.visible.value, place) ?? "");
  }

  function onKeyDown(event: KeyboardEvent & { currentTarget: HTMLInputElement }) {
    const step = ARROWS[event.key];
    if (!step || event.shiftKey || event.altKey || event.ctrlKey || event.metaKey) return;
    const { selectionStart, selectionEnd } = event.currentTarget;
    const edge = step[1] < 0 ? 0 : value.length;
    if (header && step[1] && (selectionStart !== edge || selectionEnd !== edge)) return;
    event.preventDefault();
    const next: Place = [row + step[0], column + step[1]];
    if (settingUp || header || !isHeader(next)) document.getElementById(fieldId(next))?.focus();
  }

  function onPaste(event: ClipboardEvent) {
    const text = event.clipboardData?.getData("text") ?? "";
    if (header && /^\d*$/.test(text)) return;
    event.preventDefault();
    paste(place, text);
  }

  return (
    <input
      id={fieldId(place)}
      class={Object.entries(kinds)
        .flatMap(([kind, applies]) => (applies ? kind : []))
        .join(" ")}
      style={{ "--length": value.length }}
      value={value}
      inputMode="numeric"
      autocomplete="off"
      maxLength={HEADER_DIGITS}
      aria-label={placeName(place)}
      title={blamed ? "take back" : given && !header ? "given" : undefined}
      tabindex={header && !settingUp ? -1 : undefined}
      aria-invalid={broken}
      onFocus={(event) => event.currentTarget.select()}
      onBlur={() => {
        typed.value = null;
      }}
      onInput={onInput}
      onKeyDown={onKeyDown}
      onPaste={onPaste}
    />
  );
}

function fieldId([row, column]: Place): string {
  return `grid-${row}-${column}`;
}
