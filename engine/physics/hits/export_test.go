package hits

var LeastLargeBodies = &leastLargeBodies
