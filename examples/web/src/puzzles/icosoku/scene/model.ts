/** The toy as three.js objects. It is small, so it is built anew for every change. */

import {
  type BufferGeometry,
  CircleGeometry,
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
import { atCorner, DOT_RADIUS, dotsOf, triangle } from "../dots";
import { pegsOf, type Tile, type Toy } from "../toy";
import { faceFrame, POSITIONS } from "./geometry";
import { HIGHLIGHT, pegLabel } from "./label";

export interface Appearance {
  readonly chosenFace: number | null;
  readonly chosenPeg: number | null;
  readonly colours: {
    readonly tiles: string;
    readonly dots: string;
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
  const { colours, segments, wireframe } = look;
  const side = new ShapeGeometry(new Shape(triangle(1).map((point) => new Vector2(...point))));
  const socket = new ShapeGeometry(roundedTriangle(0.84), segments).translate(0, 0, 0.004);
  const rim = new ShapeGeometry(roundedTriangle(0.99), segments).translate(0, 0, 0.008);
  const slab = new ExtrudeGeometry(roundedTriangle(0.82), {
    depth: THICKNESS - BEVEL,
    bevelSize: BEVEL,
    bevelThickness: BEVEL,
    bevelSegments: Math.ceil(segments / 3),
    curveSegments: segments,
  });
  const dot = new CircleGeometry(DOT_RADIUS, 4 * segments);
  const paint = (color: string) => new MeshLambertMaterial({ color });
  const [body, tilePaint, dotPaint, socketPaint] = [
    paint(colours.body),
    paint(colours.tiles),
    paint(colours.dots),
    paint(colours.body),
  ];
  socketPaint.color.multiplyScalar(0.62);
  // A face that is not drawn can still be clicked.
  body.visible = socketPaint.visible = !wireframe;

  const edges = (geometry: BufferGeometry, color: string) =>
    new LineSegments(new EdgesGeometry(geometry, 40), new LineBasicMaterial({ color }));

  function tileParts(tile: Tile): Object3D[] {
    const dots = dotsOf(tile).map(([x, y]) => {
      const mesh = new Mesh(dot, wireframe ? paint(colours.body) : dotPaint);
      mesh.position.set(x, y, THICKNESS + 0.004);
      return mesh;
    });
    return [
      wireframe ? edges(socket, colours.body).translateZ(THICKNESS) : new Mesh(slab, tilePaint),
      ...dots,
    ];
  }

  return toy.tiles.map((tile, face) => {
    const group = new Group().add(new Mesh(side, body));
    group.add(...(tile ? tileParts(tile) : [new Mesh(socket, socketPaint)]));
    if (wireframe) group.add(edges(side, colours.body));
    if (face === look.chosenFace) group.add(new Mesh(rim, paint(HIGHLIGHT)));
    group.applyMatrix4(faceFrame(face));
    group.userData = { face } satisfies Part;
    return group;
  });
}

function pegs(toy: Toy, look: Appearance): Object3D[] {
  const stem = new CylinderGeometry(0.03, 0.05, 0.14, 3 * look.segments).translate(0, 1.01, 0);
  // A stem is drawn after the body and leaves no depth, so that it never pokes through its flat head.
  const paint = new MeshLambertMaterial({ color: look.colours.pegs, depthWrite: false });
  return pegsOf(toy).map((peg, vertex) => {
    const chosen = vertex === look.chosenPeg;
    const head = pegLabel(peg, { colour: look.colours.pegs, chosen, lettered: look.letters });
    head.position.y = 1.14;
    head.scale.setScalar(0.32);
    const group = new Group().add(new Mesh(stem, paint), head);
    group.renderOrder = 1;
    group.quaternion.setFromUnitVectors(new Vector3(0, 1, 0), at(POSITIONS, vertex));
    group.userData = { vertex } satisfies Part;
    return group;
  });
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
