// three.js, with the names that it had in r128, the release that models know best.
import * as THREE from "three";

export default THREE;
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
