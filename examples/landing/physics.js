// Rapier, on the planet's own ground. Its frame is that of `groundMesh`: metres about the site, with +Y up.
import RAPIER from '@dimforge/rapier3d-compat';
import { groundMesh, plantsNear } from 'planetgen/query';
import * as THREE from 'three';

await RAPIER.init();

export const YARD_KM = 0.09;
const TREES = ['pine', 'broadleaf', 'palm', 'cactus'];
const TRUNK_RADIUS = 0.3;

export class Physics {
  world = new RAPIER.World({ x: 0, y: -9.81, z: 0 });
  /** Each moving body, and the object that shows it. */
  shown = new Map();
  fixed = [];
  owed = 0;

  constructor(sampler, site) {
    Object.assign(this, { sampler, site });
    this.followGround();
  }

  /** Call it after an edit. */
  followGround() {
    const { world, sampler, site } = this;
    const { vertices, indices, matrix } = groundMesh(sampler, site, YARD_KM);
    this.fromPlanet = new THREE.Matrix4().fromArray(matrix).invert();
    const trunks = plantsNear(sampler, site, YARD_KM, { kinds: TREES }).map(({ point, heightM }) => {
      const foot = new THREE.Vector3(...point).applyMatrix4(this.fromPlanet);
      return RAPIER.ColliderDesc.cylinder(heightM / 2, TRUNK_RADIUS).setTranslation(
        foot.x,
        foot.y + heightM / 2,
        foot.z,
      );
    });
    for (const collider of this.fixed) world.removeCollider(collider, true);
    this.fixed = [RAPIER.ColliderDesc.trimesh(vertices, indices), ...trunks].map((shape) =>
      world.createCollider(shape),
    );
    for (const body of this.shown.keys()) {
      // What the new ground has buried is set on top of it.
      const { x, y, z } = body.translation();
      body.setTranslation({ x, y: Math.max(y, this.heightAt(x, z) + 1), z }, true);
    }
  }

  /** Of the ground, in this frame. */
  heightAt(x, z) {
    const up = new THREE.Vector3(x, 0, z).applyMatrix4(this.fromPlanet.clone().invert());
    const radius = 1 + this.sampler.sample(up).surfaceKm / this.sampler.manifest.radiusKm;
    return up.setLength(radius).applyMatrix4(this.fromPlanet).y;
  }

  /** Lets a mesh of a sphere or a box fall from where it is. */
  drop(mesh) {
    const { radius, width, height, depth } = mesh.geometry.parameters;
    const shape = radius
      ? RAPIER.ColliderDesc.ball(radius)
      : RAPIER.ColliderDesc.cuboid(width / 2, height / 2, depth / 2);
    const body = this.world.createRigidBody(
      RAPIER.RigidBodyDesc.dynamic()
        .setTranslation(...mesh.position)
        .setRotation(mesh.quaternion)
        .setAngularDamping(2)
        .setCcdEnabled(true),
    );
    this.world.createCollider(shape.setRestitution(0.3).setFriction(1), body);
    this.shown.set(body, mesh);
    return mesh;
  }

  advance(seconds) {
    for (this.owed += seconds; this.owed > 0; this.owed -= this.world.timestep) this.world.step();
    for (const [body, mesh] of this.shown) {
      const { x, y, z, w } = body.rotation();
      mesh.position.copy(body.translation());
      mesh.quaternion.set(x, y, z, w);
    }
  }
}
