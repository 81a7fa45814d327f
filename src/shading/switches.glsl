// What a program draws. Each host sets these, and what a switch rules out is cut before the program is linked.

// The surface's channels. A world with no ground, such as a giant, is a deep layer of cloud.
const bool HAS_GROUND = false;
const bool HAS_LIQUID = false;
const bool HAS_WETNESS = false;
const bool HAS_REGOLITH = false;
const bool HAS_EMISSION = false;
// The manifest lists no channels, so some are guessed from the others.
const bool IS_GUESSED = false;

const bool HAS_ALBEDO_MAP = false;
const bool HAS_ROUGHNESS_MAP = false;
const bool HAS_NORMAL_MAP = false;
const bool HAS_LIQUID_MAP = false;
const bool HAS_WETNESS_MAP = false;
const bool HAS_EMISSION_MAP = false;
const bool HAS_FLOW_MAP = false;

// Liquid with a level, and so with shores and a floor.
const bool HAS_SEA = false;
// Any of an atmosphere, clouds and a corona.
const bool HAS_AIR = false;
const bool HAS_SMOG = false;
const bool HAS_HAZE_LAYERS = false;
const bool HAS_CORONA = false;
const bool HAS_CLOUDS = false;
const bool HAS_RINGS = false;

// The eye is so high that near and mid detail have no weight.
const bool IS_FAR = false;
// The scene has no other planet and no SkyLight, so nothing takes from the sun's light before it arrives.
const bool IS_ALONE = false;
// The world's field redraws the maps where they are too coarse.
const bool USES_FIELD = false;
// The ground is a streamed chunk.
const bool IS_CHUNK = false;
// A chunk has a layer for the cover.
const bool HAS_COVER_LAYER = false;
const bool IS_PLANT = false;
// The flat shadow of a plant.
const bool IS_PLANT_SHADOW = false;
// A diagnostic view replaces the picture. diagnostics.glsl has a switch for each.
const bool IS_DIAGNOSTIC = false;
