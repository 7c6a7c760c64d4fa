"""What only The Game With No Name has: its builder, its checks, and Yin and Yang."""
