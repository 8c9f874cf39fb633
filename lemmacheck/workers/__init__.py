"""Execute tasks in local subprocesses or on a Dask cluster, behind one interface."""
