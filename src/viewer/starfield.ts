import {
  BufferGeometry,
  Color,
  Float32BufferAttribute,
  MathUtils,
  type PerspectiveCamera,
  Points,
  PointsMaterial,
  Vector3,
} from 'three';

const STAR_COUNT = 14_000;
const [WARM, COOL] = [new Color(0xffd9b8), new Color(0xbcd2ff)];
const [FAINTEST, BRIGHTEST] = [0.016, 0.8];

/** The same faint stars on every visit, behind everything else. */
export class Starfield extends Points<BufferGeometry, PointsMaterial> {
  constructor() {
    const look = { size: 1.3, sizeAttenuation: false, vertexColors: true, toneMapped: false };
    super(new BufferGeometry(), new PointsMaterial({ ...look, depthTest: false, depthWrite: false }));
    const random = MathUtils.seededRandom;
    random(1);
    const positions: number[] = [];
    const colors: number[] = [];
    for (let star = 0; star < STAR_COUNT; star++) {
      positions.push(...new Vector3().setFromSphericalCoords(1, Math.acos(2 * random() - 1), 2 * Math.PI * random()));
      // Stars spread evenly through space: the count brighter than b falls as b to the power -3/2.
      const brightness = Math.min(BRIGHTEST, FAINTEST * (1 - random()) ** (-2 / 3));
      colors.push(...WARM.clone().lerp(COOL, random()).multiplyScalar(brightness));
    }
    this.geometry.setAttribute('position', new Float32BufferAttribute(positions, 3));
    this.geometry.setAttribute('color', new Float32BufferAttribute(colors, 3));
    this.renderOrder = -1000;
  }

  /** Centres the stars on the camera, within its clipping planes. */
  surround({ position, far }: PerspectiveCamera): void {
    this.position.copy(position);
    this.scale.setScalar(0.99 * far);
  }
}
