"""The network protocols: vosk-server's over WebSocket, and Wyoming. `running.serve` starts them."""
