import { loadPlanet } from 'planetgen/runtime';
import { Terrain } from 'planetgen/terrain';

const planet = await loadPlanet('/worlds/island-42');
const terrain = new Terrain(planet);
scene.add(planet);
