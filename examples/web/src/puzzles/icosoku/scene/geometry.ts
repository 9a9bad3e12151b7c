/** Where the vertices and faces of the icosahedron lie, on the unit sphere with y upwards. */

import { Matrix4, Vector3 } from "three";
import { at, range } from "../../../lists";
import { verticesOf } from "../toy";

const FIFTH_TURN = (2 * Math.PI) / 5;
const RING_ANGLE = Math.atan(2);

function ring(fromTop: number, offset: number): Vector3[] {
  return range(5).map((n) =>
    new Vector3().setFromSphericalCoords(1, fromTop, -(n + offset) * FIFTH_TURN),
  );
}

export const POSITIONS: readonly Vector3[] = [
  new Vector3(0, 1, 0),
  ...ring(RING_ANGLE, 0),
  ...ring(Math.PI - RING_ANGLE, 0.5),
  new Vector3(0, -1, 0),
];

export function faceCentre(face: number): Vector3 {
  return verticesOf(face)
    .reduce((total, vertex) => total.add(at(POSITIONS, vertex)), new Vector3())
    .divideScalar(3);
}

/** A face's own coordinates: z points outwards, and its first vertex is at y = 1. */
export function faceFrame(face: number): Matrix4 {
  const centre = faceCentre(face);
  const y = at(POSITIONS, at(verticesOf(face), 0))
    .clone()
    .sub(centre);
  const z = centre.clone().setLength(y.length());
  const x = y.clone().cross(z).setLength(y.length());
  return new Matrix4().makeBasis(x, y, z).setPosition(centre);
}
