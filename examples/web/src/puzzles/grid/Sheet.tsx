import { enter, game } from "./game";
import {
  entryAt,
  faults,
  HEADER_DIGITS,
  isHeader,
  type Place,
  placeName,
  placesOf,
  sizeOf,
} from "./grid";

const ARROWS: Readonly<Record<string, Place>> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

/** The grid as fields to type into, with its broken lines marked and explained. */
export function Sheet() {
  const grid = game.shown.value;
  const broken = faults(grid);
  const marked = new Set(broken.flatMap((fault) => fault.places.map(String)));
  return (
    <>
      <div class="sheet" style={{ "--size": sizeOf(grid) }}>
        <span aria-hidden="true" class="corner">
          + ×
        </span>
        {placesOf(grid)
          .slice(1)
          .map((place) => (
            <Field key={String(place)} place={place} broken={marked.has(String(place))} />
          ))}
      </div>
      <div role="status" aria-label="Broken lines" class="caption">
        {broken.length === 0 && "Type a digit into a cell. Headers can be typed over too."}
        {broken.map(({ text }) => (
          <p key={text} class="bad">
            {text}.
          </p>
        ))}
      </div>
    </>
  );
}

function Field({ place, broken }: { place: Place; broken: boolean }) {
  const [row, column] = place;
  const value = String(entryAt(game.shown.value, place) ?? "");
  const header = isHeader(place);
  const kinds = {
    header,
    above: row === 0,
    beside: column === 0,
    long: value.length * sizeOf(game.shown.value) > 26,
    diagonal: row === column,
    given: entryAt(game.challenge.value, place) !== null,
  };

  function onInput({
    currentTarget: field,
    data,
  }: InputEvent & { currentTarget: HTMLInputElement }) {
    // In a cell, the digit just typed replaces the one that was there.
    const typed = header ? field.value : (data ?? field.value);
    const pattern = header ? /^([1-9]\d*)?$/ : /^[1-9]?$/;
    field.value = pattern.test(typed) ? typed : value;
    if (field.value !== value) enter(place, Number(field.value) || null);
  }

  function onKeyDown(event: KeyboardEvent) {
    const step = ARROWS[event.key];
    if (!step) return;
    event.preventDefault();
    document.getElementById(fieldId([row + step[0], column + step[1]]))?.focus();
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
      aria-invalid={broken}
      onFocus={(event) => event.currentTarget.select()}
      onInput={onInput}
      onKeyDown={onKeyDown}
    />
  );
}

function fieldId([row, column]: Place): string {
  return `grid-${row}-${column}`;
}
