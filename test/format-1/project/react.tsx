import { Canvas, useFrame } from '@react-three/fiber';
import { loadPlanet, type Planet } from 'planetgen/runtime';
import { StrictMode, useEffect, useState } from 'react';
import { createRoot } from 'react-dom/client';

function World({ url }: { url: string }) {
  const [planet, setPlanet] = useState<Planet>();
  useEffect(() => {
    const loading = new AbortController();
    const loaded = loadPlanet(url, { signal: loading.signal });
    loaded.then(setPlanet, (error) => loading.signal.aborted || console.error(error));
    return () => {
      loading.abort();
      setPlanet(undefined);
      loaded.then((planet) => planet.dispose(), () => {});
    };
  }, [url]);
  useFrame((_, seconds) => {
    if (planet) planet.time += seconds;
  });
  return planet && <primitive object={planet} />;
}

createRoot(document.getElementById('root')!).render(
  <StrictMode>
    <Canvas camera={{ position: [0, 0, 3.5], fov: 40 }}>
      <directionalLight position={[-1, 0.5, 2]} intensity={4} />
      <World url="/worlds/pelagia-42" />
    </Canvas>
  </StrictMode>,
);
