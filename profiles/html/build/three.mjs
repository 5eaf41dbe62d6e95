// Which parts of three.js a page can load. r128 is the release that models know best, and its names, lamps and colours
// differ too much from today's for one copy to serve both.

/** In r128 each reads those before it from the global. */
const IN_BOTH = `controls/OrbitControls controls/TrackballControls controls/PointerLockControls controls/FlyControls
  controls/FirstPersonControls controls/DragControls shaders/CopyShader shaders/FXAAShader shaders/AfterimageShader
  shaders/LuminosityHighPassShader postprocessing/Pass postprocessing/EffectComposer postprocessing/MaskPass
  postprocessing/ShaderPass postprocessing/RenderPass postprocessing/AfterimagePass postprocessing/UnrealBloomPass
  renderers/CSS2DRenderer renderers/CSS3DRenderer geometries/RoundedBoxGeometry environments/RoomEnvironment objects/Sky
  objects/Water objects/Reflector math/SimplexNoise math/ImprovedNoise utils/BufferGeometryUtils loaders/GLTFLoader`.split(
  /\s+/,
);

export const OLD_ADDONS = IN_BOTH;
export const NEW_ADDONS = [
  ...IN_BOTH,
  ...`controls/MapControls postprocessing/OutputPass loaders/FontLoader geometries/TextGeometry libs/lil-gui.module.min
  libs/stats.module libs/tween.module`.split(/\s+/),
];
