/** The plain models and the user's versions of them, which all tabs of a browser share. */

import { type Signal, signal } from "@preact/signals";
import * as v from "valibot";
import { ASP, type Engine, PROLOG } from "../engines/engine";
import type { Puzzle } from "../puzzles/puzzle";
import { onDemand } from "../script";
import type { Run } from "../solving/run";
import { preference } from "../state/preferences";
import { keep, keyOf, onWaking, recall } from "../state/storage";
import type * as EditorScript from "./editor";

const MOST_SET_ASIDE = 10;

export const isEditorOpen = preference<boolean>("editor", [false, true], (isOpen) => isOpen);

/** Null until it is loaded. */
export const editorScript = signal<typeof EditorScript | null>(null);

export const loadEditor = onDemand("editor.js", (script: typeof EditorScript) => {
  editorScript.value = script;
});

const values = new Map<string, Signal<unknown>>();

/** What is stored under a name, kept in step with other tabs. */
function shared(name: string) {
  const known = values.get(name);
  if (known) return known;
  const stored = () => recall(name, ["localStorage"], (data) => data);
  const value = signal<unknown>(stored());
  const refresh = () => {
    value.value = stored();
  };
  addEventListener("storage", ({ key }) => key === keyOf(name) && refresh());
  onWaking(refresh);
  values.set(name, value);
  return value;
}

function share(name: string, value: unknown): void {
  shared(name).value = value;
  keep(name, ["localStorage"], value);
}

export function fileOf<P>({ logic }: Puzzle<P>, engine: Engine): string {
  return `${logic.program}.${engine.extension}`;
}

export function originalOf(file: string): string {
  return editorScript.value?.originals[file] ?? "";
}

export function isEdited(file: string): boolean {
  return typeof shared(file).value === "string";
}

/** Whether a result could be taken for one of the user's own rules. */
export function hasOwnRules<P>(puzzle: Puzzle<P>): boolean {
  return isEditorOpen.value || [PROLOG, ASP].some((engine) => isEdited(fileOf(puzzle, engine)));
}

export function textOf(file: string): string {
  return isEdited(file) ? String(shared(file).value) : originalOf(file);
}

export function setText(file: string, text: string): void {
  // Saving the original would hide a later release's.
  if (text !== textOf(file)) share(file, text === originalOf(file) ? null : text);
}

/** The versions that “Restore original” has replaced, the latest first. */
export function setAside(file: string): string[] {
  const texts = shared(`${file}/aside`).value;
  return v.is(v.array(v.string()), texts) ? texts.filter((text) => text !== textOf(file)) : [];
}

export function restoreOriginal(file: string): void {
  share(`${file}/aside`, [textOf(file), ...setAside(file)].slice(0, MOST_SET_ASIDE));
  setText(file, originalOf(file));
}

/** An edited text goes to the end of the row, so that every version comes round. */
export function bringBack(file: string): void {
  const [latest, ...older] = setAside(file);
  if (latest === undefined) return;
  share(`${file}/aside`, isEdited(file) ? [...older, textOf(file)] : older);
  setText(file, latest);
}

/** Whether the rules have been edited since that run of them. */
export function isOutdated<P>({ puzzle, engine, request }: Run<P>): boolean {
  return request.source !== textOf(fileOf(puzzle, engine));
}
