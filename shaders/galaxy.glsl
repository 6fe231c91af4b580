const vec3 galacticPole = vec3(-0.146, 0.9796, 0.138);
