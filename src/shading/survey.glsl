// The WebAssembly field at the nodes of a cube, for diagnostic views. runtime/diagnostics/survey.ts fills it.

uniform sampler2DArray viewSurvey;

float surveyCells() { return float(textureSize(viewSurvey, 0).x - 1); }

// The position on a face, in cells, and the face.
vec3 surveyPlace(vec3 d) {
  vec3 size = abs(d);
  int axis = size.x >= size.y && size.x >= size.z ? 0 : size.y >= size.z ? 1 : 2;
  vec3 turned = axis == 0 ? d : axis == 1 ? d.yzx : d.zxy;
  vec2 share = clamp(turned.yz / abs(turned.x) * 0.5 + 0.5, 0.0, 1.0);
  return vec3(share * surveyCells(), float(2 * axis) + (turned.x < 0.0 ? 1.0 : 0.0));
}

ivec3 surveyNode(vec3 d) { return ivec3(surveyPlace(d) + 0.5); }

vec3 surveyDirection(ivec3 node) {
  int cells = textureSize(viewSurvey, 0).x - 1;
  vec3 turned = vec3(float(1 - 2 * (node.z & 1)), vec2(2 * node.xy - cells) / float(cells));
  return node.z < 2 ? turned : node.z < 4 ? turned.zxy : turned.yzx;
}

vec3 surveyAt(ivec3 node) { return texelFetch(viewSurvey, node, 0).rgb; }

vec3 surveyBetween(vec3 d) {
  vec3 place = surveyPlace(d);
  ivec3 node = ivec3(vec3(min(place.xy, surveyCells() - 1.0), place.z));
  vec2 share = place.xy - vec2(node.xy);
  return mix(
    mix(surveyAt(node), surveyAt(node + ivec3(1, 0, 0)), share.x),
    mix(surveyAt(node + ivec3(0, 1, 0)), surveyAt(node + ivec3(1, 1, 0)), share.x),
    share.y
  );
}
