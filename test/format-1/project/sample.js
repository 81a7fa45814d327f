import { loadSampler } from 'planetgen';

const sampler = await loadSampler('out/pelagia-42');
const { heightKm, normal, biomes, climate } = sampler.sample({ latitudeDeg: 35, longitudeDeg: -120 });
const hit = sampler.raycast([0, 0, 3], [0, 0, -1]);
console.log(heightKm, normal, biomes, climate, hit?.point);
