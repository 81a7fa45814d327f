// The star and its worlds, in kilometres, with the giant at the origin. Distances are far shorter than real ones.
import * as THREE from 'three';

const WORLDS = '../../out/solar-system/';
const STAR_DISTANCE = 3e7;
/** From the ground, planetgen draws the sun at this radius, in radians. */
const SUN_RADIUS = 0.008;
/** Where the landing site faces, in the frame of its orbit. The giant lies toward -X, so it stands low in the sky. */
const SITE_UP = new THREE.Vector3(-0.32, 0.4, 0.86).normalize();

function makeStars() {
  const points = Array.from({ length: 3000 }, () => new THREE.Vector3().randomDirection().setLength(2 * STAR_DISTANCE));
  const material = new THREE.PointsMaterial({ color: 0x999999, size: 1.5, sizeAttenuation: false, depthWrite: false });
  return new THREE.Points(new THREE.BufferGeometry().setFromPoints(points), material);
}

/** The driest of some flat, low and open places, which is likely to have a clear sky. */
function findSite(sampler) {
  const places = [];
  for (let latitudeDeg = -40; latitudeDeg <= 40; latitudeDeg += 4) {
    for (let longitudeDeg = -180; longitudeDeg < 180; longitudeDeg += 4) {
      places.push(sampler.sample({ latitudeDeg, longitudeDeg }));
    }
  }
  const cost = ({ liquid, slopeDeg, elevation, climate }) => 10 * liquid + slopeDeg / 20 + elevation + climate.humidity;
  return places.reduce((best, place) => (cost(place) < cost(best) ? place : best));
}

/** `site` is a frame on the ground of `home`, in kilometres, with +Y up and the giant toward -Z. */
export async function makeSystem(loadPlanet) {
  const names = ['ringed-giant', 'pelagia', 'desert-world', 'moon'];
  const [giant, home, desert, moon] = await Promise.all(names.map((name) => loadPlanet(`${WORLDS}${name}-42`)));
  const homeMoon = moon.clone();
  const planets = [giant, home, desert, moon, homeMoon];
  for (const planet of planets) planet.scale.setScalar(planet.radiusKm);
  moon.scale.multiplyScalar(4);
  giant.rotation.set(0.3, 0, 0.35);

  // With no decay, every world gets the same light.
  const sun = new THREE.PointLight(0xffffff, 4, 0, 0);
  const star = new THREE.Mesh(new THREE.SphereGeometry(SUN_RADIUS * STAR_DISTANCE), new THREE.MeshBasicMaterial());
  star.material.color.setRGB(30, 27, 22);
  sun.position.z = star.position.z = STAR_DISTANCE;
  const system = new THREE.Group().add(sun, star, makeStars(), giant);

  // Every orbit lies in the star's plane, so each turn brings eclipses. They need no set-up.
  const orbits = [];
  const orbit = (parent, body, distance, seconds, start) => {
    body.position.x = distance;
    const pivot = new THREE.Group().add(body);
    parent.add(pivot);
    orbits.push((time) => pivot.rotation.set(0, start + (2 * Math.PI * time) / seconds, 0));
  };
  const pair = new THREE.Group().add(home);
  orbit(system, moon, 160_000, 80, -1.7);
  orbit(system, desert, 230_000, 120, -2.6);
  orbit(system, pair, 330_000, 240, 0);
  orbit(pair, homeMoon, 45_000, 40, -2.2);

  const { direction, surfaceKm } = findSite(await home.loadSampler());
  home.quaternion.setFromUnitVectors(new THREE.Vector3(...direction), SITE_UP);
  const site = new THREE.Object3D();
  const toGiant = new THREE.Vector3(-1, 0, 0).projectOnPlane(SITE_UP);
  site.position.copy(SITE_UP).multiplyScalar(home.radiusKm + surfaceKm);
  site.quaternion.setFromRotationMatrix(new THREE.Matrix4().lookAt(new THREE.Vector3(), toGiant, SITE_UP));
  pair.add(site);

  const setTime = (time) => {
    for (const move of orbits) move(time);
    for (const planet of planets) planet.time = time;
  };
  return { system, star, planets, home, site, setTime };
}
