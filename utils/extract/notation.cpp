// The forms that several files of facts share.
#include <iterator>
#include <sstream>

#include "utils/extract/extract.h"

Words words(const std::string &text)
{
	std::istringstream stream(text);

	return { std::istream_iterator<std::string>(stream), {} };
}

std::string runs(const Numbers &numbers)
{
	std::string text;

	for (size_t first = 0, last = 0; first < numbers.size(); last = first = last + 1) {
		const unsigned step =
			first + 1 < numbers.size() ? numbers[first + 1] - numbers[first] : 1;

		while (last + 1 < numbers.size() && numbers[last + 1] - numbers[last] == step)
			last++;
		// Any two numbers are a step apart, so it takes three to make a run.
		if (last == first + 1)
			last = first;
		text += std::format("{}{}", first ? "," : "", numbers[first]);
		if (last > first)
			text += std::format("-{}", numbers[last]);
		if (last > first && step > 1)
			text += std::format("/{}", step);
	}
	return text.empty() ? "-" : text;
}

unsigned SharedRecords::number(const std::string &text)
{
	const auto [entry, is_new] = numbers.emplace(text, numbers.size());

	if (is_new)
		std::println(out, "{} {} {}", keyword, entry->second, text);
	return entry->second;
}
