"""Run by Blender: imports a glb with default settings and renders the shots that a JSON file lists.

A shot with a `sun` is the imported material under that one light. One without holds each pixel's position.
Vectors are in glTF's frame. Each shot is written as float32 RGBA, bottom row first.
"""
import array
import json
import sys

import bpy
import numpy
from mathutils import Matrix, Vector

# The glTF importer of Blender 3.4 uses this alias, which the NumPy beside it in Debian 12 has dropped.
numpy.bool = bool

with open(sys.argv[-1], encoding="utf-8") as file:
    job = json.load(file)


def to_blender(vector):
    x, y, z = vector
    return Vector((x, -z, y))


def add(name, data):
    thing = bpy.data.objects.new(name, data)
    scene.collection.objects.link(thing)
    return thing


def position_material():
    """Emits (position + 2) / 4 in glTF's frame, since light cannot be negative."""
    material = bpy.data.materials.new("position")
    material.use_nodes = True
    material.cycles.emission_sampling = "NONE"
    nodes, link = material.node_tree.nodes, material.node_tree.links.new
    mapping = nodes.new("ShaderNodeMapping")
    mapping.inputs["Rotation"].default_value = to_blender((0, 1, 0)).rotation_difference((0, 1, 0)).to_euler()
    mapping.inputs["Scale"].default_value = (0.25, 0.25, 0.25)
    mapping.inputs["Location"].default_value = (0.5, 0.5, 0.5)
    link(nodes.new("ShaderNodeNewGeometry").outputs["Position"], mapping.inputs["Vector"])
    link(mapping.outputs["Vector"], nodes["Material Output"].inputs["Surface"])
    return material


bpy.ops.wm.read_factory_settings(use_empty=True)
bpy.ops.import_scene.gltf(filepath=job["glb"])
scene = bpy.context.scene
for thing in scene.objects:
    thing.visible_shadow = False

# One ray through each pixel's centre, and direct light only: no noise, and no filter to soften a seam.
scene.render.engine = "CYCLES"
scene.render.use_persistent_data = True
scene.render.film_transparent = True
scene.render.image_settings.file_format = "OPEN_EXR"
scene.cycles.samples = 1
scene.cycles.max_bounces = 0
scene.cycles.filter_width = 0.01
scene.cycles.use_denoising = False
scene.camera = add("camera", bpy.data.cameras.new("camera"))
scene.camera.data.type = "ORTHO"
sun = add("sun", bpy.data.lights.new("sun", "SUN"))
sun.data.angle = 0
sun.data.energy = 4
positions = position_material()

for shot in job["shots"]:
    toward, right = to_blender(shot["toward"]), to_blender(shot["right"])
    scene.camera.rotation_euler = Matrix((right, toward.cross(right), toward)).transposed().to_euler()
    scene.camera.location = 5 * toward
    scene.camera.data.ortho_scale = shot["span"]
    scene.render.resolution_x = scene.render.resolution_y = shot["pixels"]
    bpy.context.view_layer.material_override = None if "sun" in shot else positions
    if "sun" in shot:
        sun.rotation_euler = to_blender(shot["sun"]).to_track_quat("Z", "Y").to_euler()
    scene.render.filepath = shot["file"] + ".exr"
    bpy.ops.render.render(write_still=True)
    image = bpy.data.images.load(scene.render.filepath)
    with open(shot["file"], "wb") as file:
        array.array("f", image.pixels[:]).tofile(file)
    bpy.data.images.remove(image)
