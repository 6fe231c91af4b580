package hits

var LeastIslandRows = &leastIslandRows
