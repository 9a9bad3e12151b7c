import type { Signal } from "@preact/signals";

export function Checkbox({ label, state }: { label: string; state: Signal<boolean> }) {
  return (
    <label class="inline">
      <input
        type="checkbox"
        checked={state.value}
        onChange={(event) => {
          state.value = event.currentTarget.checked;
        }}
      />
      {label}
    </label>
  );
}
