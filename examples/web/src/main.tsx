import { signal } from "@preact/signals";
import { render } from "preact";
import { followAddress } from "./address";
import { gridView } from "./puzzles/grid/view";
import { icosokuView } from "./puzzles/icosoku/view";
import { xoxoView } from "./puzzles/xoxo/view";
import "./styles/index.css";
import { App } from "./ui/App";
import type { View } from "./ui/view";

const views: View<unknown>[] = [icosokuView, xoxoView, gridView];
const current = signal<View<unknown>>(icosokuView);

followAddress(views, current);
render(<App views={views} current={current} />, document.body);
