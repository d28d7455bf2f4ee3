#!/usr/bin/env python3
"""Prints the CPU seconds that pandas takes to read a CSV file, without Python's start-up and imports."""
import sys
import time

import pandas as pd

start = time.process_time()
pd.read_csv(sys.argv[1])
print(time.process_time() - start)
