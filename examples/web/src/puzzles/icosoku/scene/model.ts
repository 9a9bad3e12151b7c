/** The toy as three.js objects. It is small, so it is built anew for every change. */

import {
  type BufferGeometry,
  CircleGeometry,
  Color,
  CylinderGeometry,
  EdgesGeometry,
  ExtrudeGeometry,
  Group,
  LineBasicMaterial,
  LineSegments,
  type Material,
  Mesh,
  MeshLambertMaterial,
  type Object3D,
  Shape,
  ShapeGeometry,
  Sprite,
  Vector2,
  Vector3,
} from "three";
import { at, range } from "../../../lists";
import { atCorner, DOT_RADIUS, dotsOf, type Point, triangle } from "../dots";
import type { Inks } from "../settings";
import { pegsOf, type Toy } from "../toy";
import { faceFrame, POSITIONS } from "./geometry";
import { HIGHLIGHT, pegLabel } from "./label";

export interface Appearance {
  /** For each face. */
  readonly inks: readonly Inks[];
  readonly chosenFace: number | null;
  readonly chosenPeg: number | null;
  readonly colours: {
    readonly body: string;
    readonly pegs: string;
  };
  readonly letters: boolean;
  readonly wireframe: boolean;
  readonly segments: number;
}

/** What a click on an object means; kept in the `userData` of the model's children. */
export type Part = { face: number } | { vertex: number };

const THICKNESS = 0.06;
const BEVEL = 0.02;
/** Between surfaces that lie on each other, so that the upper one wins. */
const GAP = 0.004;

export function buildModel(toy: Toy, look: Appearance): Group {
  return new Group().add(...faces(toy, look), ...pegs(toy, look));
}

export function disposeModel(model: Group): void {
  model.traverse((object) => {
    if (object instanceof Sprite) object.material.map?.dispose();
    else if (object instanceof Mesh || object instanceof LineSegments) object.geometry.dispose();
    if ("material" in object) (object.material as Material).dispose();
  });
}

function faces(toy: Toy, look: Appearance): Object3D[] {
  const kitFor = look.wireframe ? wireKit : solidKit;
  const kits = new Map<string, Kit>();
  const dot = new CircleGeometry(DOT_RADIUS, 4 * look.segments);
  return toy.tiles.map((tile, face) => {
    const inks = at(look.inks, face);
    const kit = kits.get(JSON.stringify(inks)) ?? kitFor(look, inks);
    kits.set(JSON.stringify(inks), kit);
    const dotAt = ([x, y]: Point) =>
      new Mesh(dot, kit.dotPaint)
        .translateX(x)
        .translateY(y)
        .translateZ(THICKNESS + GAP);
    const group = new Group().add(kit.side.clone());
    if (tile) group.add(kit.tile.clone(), ...dotsOf(tile).map(dotAt));
    if (face === look.chosenFace) {
      group.add(new Mesh(plate(0.99, look), paint(HIGHLIGHT)).translateZ(2 * GAP));
    }
    group.applyMatrix4(faceFrame(face));
    group.userData = { face } satisfies Part;
    return group;
  });
}

/** What every face is put together from, in the face's own coordinates. */
interface Kit {
  readonly side: Object3D;
  readonly tile: Object3D;
  readonly dotPaint: Material;
}

function solidKit(look: Appearance, inks: Inks): Kit {
  const { colours, segments } = look;
  const socket = new Mesh(plate(0.84, look), paint(new Color(colours.body).multiplyScalar(0.55)));
  const slab = new ExtrudeGeometry(roundedTriangle(0.82), {
    depth: THICKNESS - BEVEL,
    bevelSize: BEVEL,
    bevelThickness: BEVEL,
    bevelSegments: Math.ceil(segments / 3),
    curveSegments: segments,
  });
  return {
    side: new Mesh(sharpTriangle(), paint(colours.body)).add(socket.translateZ(GAP)),
    tile: new Mesh(slab, paint(inks.tile)),
    dotPaint: paint(inks.dots),
  };
}

function wireKit(look: Appearance, inks: Inks): Kit {
  // Towards grey, so that thin lines show on a light page and on a dark one.
  const color = new Color(look.colours.body).lerp(new Color("silver"), 0.3);
  const edges = (geometry: BufferGeometry) =>
    new LineSegments(new EdgesGeometry(geometry), new LineBasicMaterial({ color }));
  const onlyToClick = new Mesh(sharpTriangle(), new MeshLambertMaterial({ visible: false }));
  return {
    side: onlyToClick.add(edges(sharpTriangle())),
    tile: edges(plate(0.84, look)).translateZ(THICKNESS),
    dotPaint: paint(inks.wireDots ?? color),
  };
}

function pegs(toy: Toy, look: Appearance): Object3D[] {
  const stem = new CylinderGeometry(0.03, 0.05, 0.14, 3 * look.segments).translate(0, 1.01, 0);
  // A stem is drawn after the body and leaves no depth, so that it never pokes through its flat head.
  const stemPaint = new MeshLambertMaterial({ color: look.colours.pegs, depthWrite: false });
  return pegsOf(toy).map((peg, vertex) => {
    const chosen = vertex === look.chosenPeg;
    const head = pegLabel(peg, { colour: look.colours.pegs, chosen, lettered: look.letters });
    head.position.y = 1.14;
    head.scale.setScalar(0.32);
    const group = new Group().add(new Mesh(stem, stemPaint), head);
    group.renderOrder = 1;
    group.quaternion.setFromUnitVectors(new Vector3(0, 1, 0), at(POSITIONS, vertex));
    group.userData = { vertex } satisfies Part;
    return group;
  });
}

function paint(color: Color | string): Material {
  return new MeshLambertMaterial({ color });
}

function plate(radius: number, { segments }: Appearance): BufferGeometry {
  return new ShapeGeometry(roundedTriangle(radius), segments);
}

function sharpTriangle(): BufferGeometry {
  return new ShapeGeometry(new Shape(triangle(1).map((point) => new Vector2(...point))));
}

function roundedTriangle(radius: number): Shape {
  const shape = new Shape();
  const [across, down] = [0.11, radius - 0.19];
  shape.moveTo(-across, down);
  for (const corner of range(3)) {
    shape.quadraticCurveTo(...atCorner(corner, [0, radius]), ...atCorner(corner, [across, down]));
    shape.lineTo(...atCorner(corner + 1, [-across, down]));
  }
  return shape;
}
