const vec3 galacticPole = vec3(-0.45, 0.80, -0.397);
