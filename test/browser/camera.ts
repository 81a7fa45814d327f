/** Runs in the page, beside stage.ts: adds `stage.picture`. */
export function addCamera(): void {
  const { THREE, renderer, scene } = stage;
  const camera = new THREE.PerspectiveCamera();
  const light = new THREE.DirectionalLight(0xffffff, Math.PI);

  /**
   * The pixels, as [red, green, blue] from the bottom left, once all that they need has arrived. Places are in the
   * planet's frame, and `span` is the picture's width at `at`, in radii.
   */
  stage.picture = async ({ from, at = [0, 0, 0], sun = from, span = 2.2, size = 48 }) => {
    const { planet } = stage;
    const [eye, target] = [from, at].map((place) => new THREE.Vector3(...place));
    camera.fov = THREE.MathUtils.radToDeg(2 * Math.atan(span / 2 / eye.distanceTo(target)));
    camera.position.copy(planet.localToWorld(eye));
    camera.up.set(0, 1, 0).transformDirection(planet.matrixWorld);
    camera.lookAt(planet.localToWorld(target));
    camera.near = camera.position.distanceTo(target) / 20;
    camera.far = 200 * camera.near;
    camera.updateProjectionMatrix();
    camera.updateMatrixWorld();
    light.position.fromArray(sun).transformDirection(planet.matrixWorld);
    scene.add(light).updateMatrixWorld();
    renderer.setSize(size, size);
    planet.lod.update(camera);
    await planet.whenLoaded();
    renderer.render(scene, camera);
    const gl = renderer.getContext();
    const bytes = new Uint8Array(4 * size * size);
    gl.readPixels(0, 0, size, size, gl.RGBA, gl.UNSIGNED_BYTE, bytes);
    const pixels = Array.from({ length: size * size }, (_, pixel) => [...bytes.subarray(4 * pixel, 4 * pixel + 3)]);
    // Playwright passes one string far faster than many arrays.
    return JSON.stringify(pixels);
  };
}
