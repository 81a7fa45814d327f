/** The parts of a bake that other threads can do. Each takes one structured-cloneable argument. */
export * from '../simulation/tasks.js';
export { bakeBand } from './maps/band.js';
export { encodeFace } from './maps/encode.js';

/** For tasks that only some threads meet. Their libraries would cost every thread time and memory. */
const onFirstUse =
  <Task, Result>(load: () => Promise<(task: Task) => Result | Promise<Result>>) =>
  async (task: Task): Promise<Result> =>
    (await load())(task);

export const bakeMesh = onFirstUse(async () => (await import('./mesh/bake-mesh.js')).bakeMesh);
export const bakeMeshes = onFirstUse(async () => (await import('./mesh/bake-mesh.js')).bakeMeshes);
export const renderThumbnail = onFirstUse(async () => (await import('./thumbnail.js')).renderThumbnail);
