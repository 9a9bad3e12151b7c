import type { ComponentChildren } from "preact";

interface Props {
  onClick: () => void;
  children: ComponentChildren;
  /** Unlike `disabled`, this keeps the keyboard's focus where it is. */
  unavailable?: boolean;
  primary?: boolean;
  label?: string;
}

export function Button({ onClick, children, unavailable, primary, label }: Props) {
  return (
    <button
      type="button"
      class={primary ? "button primary" : "button"}
      aria-label={label}
      aria-disabled={unavailable}
      onClick={() => unavailable || onClick()}
    >
      {children}
    </button>
  );
}
