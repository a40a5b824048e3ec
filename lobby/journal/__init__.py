"""Store, then publish; and recovery. The worker and the simulator both run this code."""
