// three.js, with the names and the lamps that it had in r128, the release that models know best.
import * as THREE from "three";

export * as default from "./three.js";
export * from "three";
export {
  BoxGeometry as BoxBufferGeometry,
  CircleGeometry as CircleBufferGeometry,
  ConeGeometry as ConeBufferGeometry,
  CylinderGeometry as CylinderBufferGeometry,
  IcosahedronGeometry as IcosahedronBufferGeometry,
  PlaneGeometry as PlaneBufferGeometry,
  RingGeometry as RingBufferGeometry,
  SphereGeometry as SphereBufferGeometry,
  TorusGeometry as TorusBufferGeometry,
} from "three";

/** Light now fades with the square of distance, so at the intensities of r128 a lamp would leave its scene black. */
const decayFor = (intensity = 1) => (intensity <= 10 ? 0 : 2);

export class PointLight extends THREE.PointLight {
  constructor(color?: unknown, intensity?: number, distance?: number, decay?: number) {
    super(color, intensity, distance, decay ?? decayFor(intensity));
  }
}

export class SpotLight extends THREE.SpotLight {
  constructor(color?: unknown, intensity?: number, distance?: number, angle?: number, edge?: number, decay?: number) {
    super(color, intensity, distance, angle, edge, decay ?? decayFor(intensity));
  }
}
