#!/bin/sh
# usage: compare.sh FILE SCRATCH FLAG...
# Lines of FILE that start with '-' are only in the first version, and with '+' only in the second.
file=$1 scratch=$2
shift 2
sed -e '/^+ /d' -e 's/^- /  /' "$file" > "$scratch.before.mir"
sed -e '/^- /d' -e 's/^+ /  /' "$file" > "$scratch.after.mir"
mirrun "$@" -validate-against="$scratch.after.mir" "$scratch.before.mir" 2>&1
echo "status $?"
