import { AtmospherePass } from 'planetgen/runtime';

const pass = new AtmospherePass(); // or new AtmospherePass([planet]) to serve only some
renderer.setAnimationLoop(() => pass.render(renderer, scene, camera));
