/** Runs in the page of renderers.ts: draws a scene of several planets from a plain description. */
export function addScenes() {
  const { THREE, entry, renderer } = app;
  const planets = new Map();
  const pass = new entry.AtmospherePass();
  const vector = (parts) => new THREE.Vector3(...parts);
  // The same lights serve every scene, so that three keeps its programs.
  const suns = { directional: new THREE.DirectionalLight(), point: new THREE.PointLight() };
  const skyLight = new entry.SkyLight();
  const [scene, frame] = [new THREE.Scene(), new THREE.Group()];
  const white = new THREE.MeshStandardMaterial();
  const inside = new THREE.MeshBasicMaterial({ side: THREE.BackSide });
  renderer.shadowMap.enabled = true;

  function makeSun({ kind = 'directional', at, shadow }) {
    const sun = suns[kind];
    sun.position.fromArray(at);
    sun.intensity = kind === 'point' ? 4 * (sun.position.length() * frame.scale.x) ** 2 : 4;
    sun.castShadow = Boolean(shadow);
    if (shadow) Object.assign(sun.shadow.camera, { left: -shadow, right: shadow, top: shadow, bottom: -shadow });
    sun.shadow.camera.updateProjectionMatrix();
    return [sun, sun.target ?? []].flat();
  }

  async function draw(described) {
    const { bodies, sun, eye, look, up = [0, 1, 0], fov = 40, near = 1e-3, far = 1e3, via = 'plain' } = described;
    const { size = [32, 32], background = 0, backdrop, balls = [], light, placed, span, tones = true } = described;
    scene.clear().add(frame.clear());
    scene.background = new THREE.Color(background);
    frame.position.set(...(placed ? [300, -120, 45] : [0, 0, 0]));
    frame.rotation.set(...(placed ? [0.4, -1.1, 2.3] : [0, 0, 0]));
    frame.scale.setScalar(placed ? 40 : 1);
    const shown = [];
    for (const [index, { url, at = [0, 0, 0], radius = 1, turn = [0, 0, 0], show, ...more }] of bodies.entries()) {
      const key = `${index} ${url}`;
      if (!planets.has(key)) planets.set(key, await entry.loadPlanet(url));
      const planet = Object.assign(planets.get(key), { visible: !more.isHidden });
      planet.position.fromArray(at);
      planet.rotation.set(...turn);
      planet.scale.setScalar(radius);
      Object.assign(planet.show, { atmosphere: true, clouds: true, rings: true }, show);
      if (described.allCast) planet.traverse((child) => Object.assign(child, { castShadow: true }));
      shown.push(planet);
    }
    frame.add(...shown, ...makeSun(sun));
    if (backdrop) frame.add(new THREE.Mesh(new THREE.SphereGeometry(backdrop), inside));
    if (light) frame.add(skyLight);
    skyLight.position.fromArray(light ?? [0, 0, 0]);
    for (const [x, y, z, radius] of balls) {
      const ball = new THREE.Mesh(new THREE.SphereGeometry(radius), white);
      ball.position.set(x, y, z);
      frame.add(Object.assign(ball, { castShadow: true }));
    }

    const [aspect, scale] = [size[0] / size[1], frame.scale.x];
    const camera = span
      ? new THREE.OrthographicCamera(-span * aspect, span * aspect, span, -span, near, far)
      : new THREE.PerspectiveCamera(fov, aspect, near * scale, far * scale);
    frame.updateMatrixWorld(true);
    frame.localToWorld(camera.position.fromArray(eye));
    camera.up.fromArray(up).transformDirection(frame.matrixWorld);
    camera.lookAt(frame.localToWorld(vector(look)));
    renderer.setSize(...size);
    renderer.toneMapping = tones ? THREE.NeutralToneMapping : THREE.NoToneMapping;
    const render = app.ways[via](scene, camera);
    // A render may call for files and programs, which the next one has.
    let hasChanged = true;
    const note = () => {
      hasChanged = true;
    };
    for (const planet of shown) planet.addEventListener('change', note);
    let levels = new Uint8ClampedArray();
    while (hasChanged) {
      hasChanged = false;
      if (!renderer.isWebGLRenderer) await new Promise(requestAnimationFrame);
      render();
      const copy = new OffscreenCanvas(...size).getContext('2d');
      copy.drawImage(renderer.domElement, 0, 0);
      levels = copy.getImageData(0, 0, ...size).data;
      await Promise.all(shown.map((planet) => planet.whenLoaded()));
    }
    return JSON.stringify([...levels]);
  }

  app.ways = {
    plain: (scene, camera) => () => renderer.render(scene, camera),
    pass: (scene, camera) => () => pass.render(renderer, scene, camera),
  };
  app.scenes = { draw, suns, skyLight, scene };
}
