package hits

var LeastLargeBodies = &leastLargeBodies

var LeastPiled = &leastPiled
