#!/bin/sh
# Sifts a file of events over HTTP: curl.sh HOST:PORT FILE.singlepulse
curl --silent --show-error --fail-with-body --data-binary "@$2" "http://$1/v1/sift?name=beam7"
