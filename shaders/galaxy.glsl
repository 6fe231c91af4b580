const vec3 galacticPole = vec3(0.3200, 0.9236, -0.2110);
