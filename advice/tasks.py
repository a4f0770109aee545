from advice import worker
from backbone.jobs import sweeper

sweeper(worker.tidy_requests)
