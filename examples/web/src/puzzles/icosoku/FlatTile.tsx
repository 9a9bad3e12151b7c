import { DOT_RADIUS, dotsOf, triangle } from "./dots";
import { colours, type Inks } from "./settings";
import type { Tile } from "./toy";

/** A tile, or an empty face, as SVG around the origin. Its first corner is on the y axis. */
export function FlatTile({ tile, size, inks }: { tile: Tile | null; size: number; inks?: Inks }) {
  return (
    <g fill={inks?.dots ?? colours.Dots.value}>
      <polygon
        points={triangle(size).join(" ")}
        fill={tile ? (inks?.tile ?? colours.Tiles.value) : "transparent"}
      />
      {dotsOf(tile ?? "").map(([x, y]) => (
        <circle key={`${x} ${y}`} cx={x} cy={y} r={DOT_RADIUS * 1.2} />
      ))}
    </g>
  );
}
