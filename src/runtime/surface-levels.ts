import { type BufferGeometry, Mesh, SphereGeometry } from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { TransferError, unlessStalled } from './download.js';
import type { WorldAssets } from './world-assets.js';
import { NEEDS_WASM } from './world-source.js';

/** What GLTFLoader calls the `_SURFACE_DIRECTION` attribute. */
const LOADED_DIRECTION = '_surface_direction';
const SPHERE_SEGMENTS = 256;

type MeshoptDecoder = NonNullable<GLTFLoader['meshoptDecoder']>;

/** All that GLTFLoader uses of a decoder. The real one is fetched when a compressed mesh first calls for it. */
const lazyDecoder = (url: URL): Pick<MeshoptDecoder, 'supported' | 'decodeGltfBufferAsync'> => ({
  supported: true,
  async decodeGltfBufferAsync(...buffer) {
    const { MeshoptDecoder } = await unlessStalled(url, import('three/addons/libs/meshopt_decoder.module.js')).catch(
      (cause) => {
        throw new TransferError(
          url,
          "three's meshopt decoder did not load; check the connection, and serve it with the application",
          { cause },
        );
      },
    );
    return MeshoptDecoder.decodeGltfBufferAsync(...buffer);
  },
});

async function decodeMesh(file: Blob, url: URL): Promise<BufferGeometry> {
  const loader = new GLTFLoader().setMeshoptDecoder(lazyDecoder(url) as MeshoptDecoder);
  const { scene } = await loader.parseAsync(await file.arrayBuffer(), '');
  const mesh = scene.getObjectByProperty('isMesh', true);
  if (!(mesh instanceof Mesh) || !mesh.geometry.hasAttribute(LOADED_DIRECTION)) {
    throw new Error('no mesh with _SURFACE_DIRECTION');
  }
  const geometry: BufferGeometry = mesh.geometry;
  return geometry
    .setAttribute('surfaceDirection', geometry.getAttribute(LOADED_DIRECTION))
    .deleteAttribute(LOADED_DIRECTION);
}

function smoothSphere(): BufferGeometry {
  const geometry = new SphereGeometry(1, SPHERE_SEGMENTS, SPHERE_SEGMENTS / 2).deleteAttribute('uv');
  return geometry.setAttribute('surfaceDirection', geometry.getAttribute('position').clone());
}

/** A world's whole-body meshes, finest first, at radius 1 and with a `surfaceDirection` attribute. */
export class SurfaceLevels {
  /** Each level is drawn from its altitude, in radii, up to the next one's. A world without meshes has one level. */
  readonly fromAltitudes: number[];
  private readonly arrived: (BufferGeometry | undefined)[] = [];
  private readonly sphere = smoothSphere();

  constructor(private readonly assets: WorldAssets) {
    const { lods, radiusKm } = assets.manifest;
    this.fromAltitudes = lods.length > 0 ? lods.map(({ fromAltitudeKm }) => fromAltitudeKm / radiusKm) : [0];
  }

  /** The level's own mesh, or else the nearest level's that has arrived, or else a smooth sphere. */
  geometry(level: number): BufferGeometry {
    for (let gap = 0; gap < this.fromAltitudes.length; gap++) {
      const geometry = this.arrived[level - gap] ?? this.arrived[level + gap];
      if (geometry) return geometry;
    }
    return this.sphere;
  }

  /** Asks for a level's mesh. Nothing, if the world has no such level. */
  load(level: number, early = false): Promise<unknown> | undefined {
    const { assets } = this;
    const lod = assets.manifest.lods[level];
    if (!lod) return;
    assets.source.expect([lod.file]);
    const decode = (file: Blob): Promise<BufferGeometry> => decodeMesh(file, assets.source.fileUrl(lod.file));
    const load = async (): Promise<BufferGeometry> => {
      const geometry = await assets.source.read(lod.file, decode, { needs: NEEDS_WASM });
      this.arrived[level] = geometry;
      return geometry;
    };
    return assets.once(lod.file, load, (geometry) => geometry.dispose(), early);
  }

  dispose(): void {
    this.sphere.dispose();
  }
}
