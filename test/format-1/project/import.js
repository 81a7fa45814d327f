import { bake, preview } from 'planetgen';

await bake({ heightmap: 'earth.png', heightRange: [-11000, 8850], onWarning: console.warn });
await preview({ landMask: 'coasts.png' });
