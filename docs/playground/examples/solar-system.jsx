// Model-written example: a solar system in three.js, with orbit controls.
import React, { useEffect, useRef, useState } from 'react';
import * as THREE from 'three';
import { OrbitControls } from 'three/examples/jsm/controls/OrbitControls';

const PLANETS = [
  { name: 'Mercury', color: 0xb5a895, size: 0.5, distance: 6, period: 0.24, fact: 'A day there lasts two of its years.' },
  { name: 'Venus', color: 0xe8c27a, size: 0.85, distance: 9, period: 0.62, fact: 'It spins backwards.' },
  { name: 'Earth', color: 0x4f8ff7, size: 0.9, distance: 12, period: 1, fact: 'The densest planet of all.' },
  { name: 'Mars', color: 0xd9603b, size: 0.65, distance: 15, period: 1.88, fact: 'Home of the tallest known volcano.' },
  { name: 'Jupiter', color: 0xd8a47f, size: 2, distance: 20, period: 11.86, fact: 'Its red spot is wider than Earth.' },
  { name: 'Saturn', color: 0xead6a6, size: 1.7, distance: 27, period: 29.46, fact: 'It is less dense than water.', ring: true },
];

const SolarSystem = () => {
  const mountRef = useRef(null);
  const settings = useRef({ speed: 1, paused: false, selected: null });
  const [speed, setSpeed] = useState(1);
  const [paused, setPaused] = useState(false);
  const [selected, setSelected] = useState(null);

  useEffect(() => {
    settings.current = { speed, paused, selected };
  }, [speed, paused, selected]);

  useEffect(() => {
    const mount = mountRef.current;
    if (!mount) return;

    // Scene setup
    const scene = new THREE.Scene();
    scene.background = new THREE.Color(0x050816);
    const camera = new THREE.PerspectiveCamera(55, mount.clientWidth / mount.clientHeight, 0.1, 1000);
    camera.position.set(0, 24, 46);
    const renderer = new THREE.WebGLRenderer({ antialias: true });
    renderer.setSize(mount.clientWidth, mount.clientHeight);
    mount.appendChild(renderer.domElement);
    const controls = new OrbitControls(camera, renderer.domElement);
    controls.enableDamping = true;

    // Sun and lights
    scene.add(new THREE.AmbientLight(0xffffff, 0.5));
    scene.add(new THREE.PointLight(0xffffff, 3, 0, 0));
    scene.add(new THREE.Mesh(new THREE.SphereGeometry(3, 32, 32), new THREE.MeshBasicMaterial({ color: 0xffc53d })));

    // Stars
    const positions = new Float32Array(600 * 3).map(() => THREE.MathUtils.randFloatSpread(400));
    const stars = new THREE.BufferGeometry();
    stars.setAttribute('position', new THREE.BufferAttribute(positions, 3));
    scene.add(new THREE.Points(stars, new THREE.PointsMaterial({ color: 0xffffff, size: 0.6 })));

    const bodies = PLANETS.map((planet, i) => {
      const mesh = new THREE.Mesh(new THREE.SphereGeometry(planet.size, 24, 24), new THREE.MeshLambertMaterial({ color: planet.color }));
      if (planet.ring) {
        const ring = new THREE.Mesh(new THREE.RingGeometry(2.2, 3.3, 48), new THREE.MeshBasicMaterial({ color: 0xc9b483, side: THREE.DoubleSide }));
        ring.rotation.x = Math.PI / 2.4;
        mesh.add(ring);
      }
      const path = new THREE.EllipseCurve(0, 0, planet.distance, planet.distance).getPoints(96);
      const orbit = new THREE.Line(new THREE.BufferGeometry().setFromPoints(path), new THREE.LineBasicMaterial({ color: 0x273352 }));
      orbit.rotation.x = Math.PI / 2;
      scene.add(mesh, orbit);
      return { ...planet, mesh, angle: i * 1.7 };
    });

    let frameId;
    const animate = () => {
      frameId = requestAnimationFrame(animate);
      const { speed, paused, selected } = settings.current;
      bodies.forEach((body) => {
        if (!paused) body.angle += (0.006 * speed) / Math.sqrt(body.period);
        body.mesh.position.set(Math.cos(body.angle) * body.distance, 0, Math.sin(body.angle) * body.distance);
        body.mesh.scale.setScalar(selected?.name === body.name ? 1.8 : 1);
      });
      controls.update();
      renderer.render(scene, camera);
    };
    animate();

    const handleResize = () => {
      camera.aspect = mount.clientWidth / mount.clientHeight;
      camera.updateProjectionMatrix();
      renderer.setSize(mount.clientWidth, mount.clientHeight);
    };
    window.addEventListener('resize', handleResize);

    return () => {
      cancelAnimationFrame(frameId);
      window.removeEventListener('resize', handleResize);
      controls.dispose();
      renderer.dispose();
      mount.removeChild(renderer.domElement);
    };
  }, []);

  return (
    <div className="relative w-full h-screen bg-black text-white overflow-hidden">
      <div ref={mountRef} className="w-full h-full" />
      <div className="absolute top-4 left-4 p-4 w-56 bg-gray-900 bg-opacity-80 rounded-lg">
        <h1 className="font-bold text-lg">Solar System</h1>
        <label className="block mt-2 text-xs text-gray-400">Speed: {speed.toFixed(1)}×</label>
        <input type="range" min="0.1" max="5" step="0.1" value={speed} onChange={(e) => setSpeed(parseFloat(e.target.value))} className="w-full" />
        <button onClick={() => setPaused(!paused)} className="mt-2 w-full py-1 text-sm bg-indigo-600 hover:bg-indigo-500 rounded">
          {paused ? '▶ Resume' : '⏸ Pause'}
        </button>
        {selected && (
          <p className="mt-3 text-sm text-gray-300">
            <strong className="text-white">{selected.name}:</strong> {selected.fact}
          </p>
        )}
      </div>
      <div className="absolute bottom-4 inset-x-0 flex flex-wrap justify-center gap-2">
        {PLANETS.map((planet) => (
          <button
            key={planet.name}
            onClick={() => setSelected(planet)}
            className={`px-3 py-1 text-sm rounded-full border ${selected === planet ? 'bg-white text-black' : 'border-gray-600 hover:border-white'}`}
          >
            {planet.name}
          </button>
        ))}
      </div>
    </div>
  );
};

export default SolarSystem;
