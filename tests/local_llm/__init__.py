"""A real model on loopback: SmolLM2-135M-Instruct under llama.cpp. It proves the plumbing, not good play."""
