/** What reaches beyond one component. */

import { useLayoutEffect } from "preact/hooks";

/** Hears an event wherever the focus is, except in a text box and among the user's rules. */
export function usePageEvent<Type extends "keydown" | "paste">(
  type: Type,
  hear: (event: DocumentEventMap[Type]) => void,
): void {
  useLayoutEffect(() => {
    const listener = (event: DocumentEventMap[Type]) => {
      if (!(event.target as Element).closest("textarea, .rules")) hear(event);
    };
    document.addEventListener(type, listener);
    return () => document.removeEventListener(type, listener);
  }, [type, hear]);
}

/** On an upright screen, the board scrolls away. */
export function revealBoard(): void {
  const top = document.querySelector(".stage")?.getBoundingClientRect().top ?? 0;
  if (top < 0) scrollBy(0, top);
}
