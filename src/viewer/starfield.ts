import { BufferGeometry, Float32BufferAttribute, type PerspectiveCamera, Points, PointsMaterial } from 'three';
import { listStars, STAR_PIXELS } from '../sampling/view/stars.js';

/** The stars, behind everything else. */
export class Starfield extends Points<BufferGeometry, PointsMaterial> {
  constructor() {
    const look = { size: STAR_PIXELS, sizeAttenuation: false, vertexColors: true, toneMapped: false };
    super(new BufferGeometry(), new PointsMaterial({ ...look, depthTest: false, depthWrite: false }));
    const stars = listStars();
    const [positions, colors] = [stars.flatMap(({ direction }) => direction), stars.flatMap(({ color }) => color)];
    this.geometry.setAttribute('position', new Float32BufferAttribute(positions, 3));
    this.geometry.setAttribute('color', new Float32BufferAttribute(colors, 3));
    this.renderOrder = -1000;
  }

  /** Centres the stars on the camera, within its clipping planes. */
  surround({ position, near, far }: PerspectiveCamera): void {
    this.position.copy(position);
    this.scale.setScalar(Math.sqrt(4 * near * far));
  }
}
