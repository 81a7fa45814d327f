// The game's own objects, in metres. Each stands on y = 0.
import * as THREE from 'three';

const [paint, foil, dark, orange] = [0xe8e8e8, 0xd09030, 0x1c2a48, 0xe05a1a].map(
  (color) => new THREE.MeshStandardMaterial({ color, roughness: 0.6 }),
);

const part = (geometry, material) =>
  Object.assign(new THREE.Mesh(geometry, material), { castShadow: true, receiveShadow: true });

export function makeShip() {
  const ship = new THREE.Group().add(
    part(new THREE.CapsuleGeometry(2.4, 4, 12, 32).translate(0, 8.5, 0), paint),
    part(new THREE.CylinderGeometry(3, 3.4, 2.4, 8).translate(0, 4.4, 0), foil),
    part(new THREE.ConeGeometry(1.3, 2, 24).translate(0, 2.9, 0), dark),
  );
  for (let leg = 0; leg < 4; leg++) {
    const strut = new THREE.CylinderGeometry(0.2, 0.2, 7).rotateZ(0.5).translate(4.4, 1.5, 0);
    ship.add(part(strut.rotateY(0.5 + (leg * Math.PI) / 2), paint));
  }
  const glow = new THREE.MeshBasicMaterial({ color: new THREE.Color(4, 2, 0.7), transparent: true, opacity: 0.7 });
  const flame = new THREE.Mesh(new THREE.ConeGeometry(1.1, 9, 16).rotateX(Math.PI).translate(0, -2.6, 0), glow);
  flame.name = 'flame';
  return ship.add(flame);
}

export function makeBase() {
  const dome = (radius) => new THREE.SphereGeometry(radius, 32, 12, 0, 2 * Math.PI, 0, Math.PI / 2);
  const base = new THREE.Group().add(
    part(dome(7).translate(-4, 0, -8), paint),
    part(dome(4.5).translate(11, 0, -8), paint),
    part(new THREE.CylinderGeometry(1.8, 1.8, 10, 16).rotateZ(Math.PI / 2).translate(5, 0.6, -8), foil),
    part(new THREE.CylinderGeometry(0.08, 0.2, 16).translate(-14, 8, -2), paint),
  );
  for (let panel = 0; panel < 4; panel++) {
    base.add(part(new THREE.BoxGeometry(4, 0.1, 3).rotateX(0.6).translate(-14 + 4.6 * panel, 0.85, 9), dark));
  }
  return base;
}

export const makeCrate = () => part(new THREE.BoxGeometry(1.6, 1.6, 1.6), foil);
export const makeBall = () => part(new THREE.SphereGeometry(0.8), orange);
