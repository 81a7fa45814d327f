import { readFileSync } from 'node:fs';
import { decode } from 'fast-png';

const folder = 'out/pelagia-42';
const { size, faces, minKm, maxKm } = JSON.parse(readFileSync(`${folder}/manifest.json`, 'utf8')).maps.height;
const { data } = decode(readFileSync(`${folder}/${faces[4]}`)); // pz, centred on latitude 0, longitude 0
const stored = data[(size / 2) * size + size / 2];
console.log(minKm + ((maxKm - minKm) * stored) / 65535, 'km');
