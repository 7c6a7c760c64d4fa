"""The pages of The Game With No Name: its builder, its checks, Yin and Yang."""
