from advice import reckoner
from backbone.jobs import sweeper

sweeper(reckoner.tidy_studies)
