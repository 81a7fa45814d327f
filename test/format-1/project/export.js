import { exportWorld } from 'planetgen';

const { folder, height } = await exportWorld({ world: 'out/island-42', at: [0, 0], widthKm: 8 });
