#!/bin/sh
# usage: run.sh ROOT SCRATCH [WORD...]
# Runs the examples of the README and the manual, each in a fresh copy of test/examples, and leaves
# out those that mention a WORD.  A line that starts with "$ " is a command.  Any other is a line
# that the example must print.
set -eu
root=$1 scratch=$2
shift 2
rm -rf "$scratch" && mkdir "$scratch"

sed -e 's/^```console$/.EX/; s/^```$/.EE/' -e "/^\\.EX/,/^\\.EE/{ s/\\\\-/-/g; s/\\\\(aq/'/g; s/\\\\e/\\\\/g; }" \
	"$root/README.md" "$root"/man/*.1 |
	awk -v folder="$scratch" '
		/^\.EX/ { name = folder "/" ++count; printf "" > (name ".expected"); next }
		/^\.EE/ { name = "" }
		name == "" { next }
		continued || sub(/^\$ /, "") { print > (name ".sh"); continued = /[\\|]$/; next }
		{ print > (name ".expected") }'

ran=0
for script in "$scratch"/*.sh; do
	example=${script%.sh}
	for word; do
		! grep -qF -e "$word" "$script" || continue 2
	done
	cp -R "$root/test/examples" "$example"
	(
		cd "$example"
		! grep -q '^git ' "$script" ||
			{ git init -q && git config user.name test && git config user.email test@invalid; }
		sh -e "$script"
	) >"$example.output" 2>&1 || { cat "$script" "$example.output"; exit 1; }
	if grep -vxFf "$example.output" "$example.expected"; then
		cat "$script" "$example.output"
		exit 1
	fi
	ran=$((ran + 1))
done
echo "$ran examples ran"
