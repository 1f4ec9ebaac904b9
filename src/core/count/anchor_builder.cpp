#include "core/count/anchor_builder.h"

#include <algorithm>

namespace swarmomics {
namespace {

void add_to_margins(Anchor& anchor, std::size_t cell, const Block& block, int n_samples) {
  for (std::size_t channel = 0; channel < kChannels; ++channel) {
    anchor.margins[channel * anchor.n_cells + cell] +=
        static_cast<float>(block.weights[channel] * n_samples);
  }
}

}  // namespace

std::size_t append_list(const Kernel& kernel, const std::uint64_t* first,
                        const std::uint64_t* second, const Block& block, RowOffset*& free,
                        std::vector<RowList>& lists) {
  const std::size_t size = kernel.list_rows(first, second, block, free);
  RowList& list = lists.emplace_back();
  list.offsets = free;
  list.size = divide_up(size, kRowListStep) * kRowListStep;
  free += list.size;
  return size;
}

void AnchorBuilder::build(const FeatureSet& members, Anchor& anchor) {
  const SampleLayout& layout = planes_->layout();
  anchor.members = members;
  anchor.n_cells = cells_of_order(members.size(), planes_->most_levels());
  anchor.n_lists = anchor.n_cells - (planes_->has_missing() ? 0 : 1);
  RowOffset* free = reset(anchor);
  mask_cells(members, anchor.n_cells);
  for (const Block& block : layout.blocks()) {
    auto unlisted = static_cast<int>(block.n_samples);
    for (std::size_t cell = 1; cell <= anchor.n_lists; ++cell) {
      const std::uint64_t* mask = &masks_[cell * layout.n_words()];
      const auto size =
          static_cast<int>(append_list(*kernel_, mask, mask, block, free, anchor.all_lists));
      if (cell < anchor.n_cells) add_to_margins(anchor, cell, block, size);
      unlisted -= size;
    }
    add_to_margins(anchor, 0, block, unlisted);
  }
}

void AnchorBuilder::extend(const Anchor& base, Feature feature, Anchor& anchor) {
  const SampleLayout& layout = planes_->layout();
  const std::size_t n_words = layout.n_words();
  const std::size_t n_counted = counted_levels(*planes_);
  anchor.members = base.members;
  anchor.members.insert(feature);
  anchor.n_cells = base.n_cells * kLevels;
  anchor.n_lists = base.n_cells * n_counted;
  RowOffset* free = reset(anchor);

  const std::array<Level, kLevels> levels = levels_from_commonest(planes_->margins(feature));
  const Level listed[] = {levels[1], levels[2], kMissing};
  feature_masks_.resize(n_counted * n_words);
  for (std::size_t k = 0; k < n_counted; ++k) {
    const LevelWord* words = planes_->feature(feature);
    for (std::size_t word = 0; word < n_words; ++word)
      feature_masks_[k * n_words + word] = words[word].at(listed[k]);
  }
  for (std::size_t i = 0; i < base.margins.size(); ++i)
    anchor.margins[i * kLevels] = base.margins[i];
  for (const Block& block : layout.blocks()) {
    for (std::size_t cell = 0; cell < base.n_cells; ++cell) {
      int n_listed = 0;
      for (std::size_t k = 0; k < n_counted; ++k) {
        const auto size = static_cast<int>(append_list(*kernel_, &masks_[cell * n_words],
                                                       &feature_masks_[k * n_words], block, free,
                                                       anchor.all_lists));
        n_listed += size;
        if (listed[k] != kMissing) add_to_margins(anchor, cell * kLevels + k + 1, block, size);
      }
      add_to_margins(anchor, cell * kLevels, block, -n_listed);
    }
  }
}

RowOffset* AnchorBuilder::reset(Anchor& anchor) const {
  const SampleLayout& layout = planes_->layout();
  anchor.margins.assign(kChannels * anchor.n_cells, 0);
  anchor.all_lists.clear();
  anchor.offsets.resize(layout.samples().size() +
                        layout.blocks().size() * anchor.n_lists * kListSlack);
  return anchor.offsets.data();
}

void AnchorBuilder::mask_cells(const FeatureSet& members, std::size_t n_cells) {
  const std::size_t n_words = planes_->layout().n_words();
  masks_.resize((n_cells + 1) * n_words);
  std::uint64_t* lacking = &masks_[n_cells * n_words];
  if (planes_->is_wide()) {
    for (std::size_t i = 0; i < masks_.size(); ++i)
      masks_[i] = planes_->samples_at(members[0], i / n_words, i % n_words);
  } else {
    split_cells(members, lacking);
  }
  // The bits that pad a block read as missing, but are no samples.
  for (const Block& block : planes_->layout().blocks()) {
    lacking[block.first_word + block.n_words - 1] &=
        ~std::uint64_t{0} >> (block.n_words * kWordBits - block.n_samples);
  }
}

void AnchorBuilder::split_cells(const FeatureSet& members, std::uint64_t* lacking) {
  const std::size_t n_words = planes_->layout().n_words();
  std::fill_n(masks_.begin(), n_words, ~std::uint64_t{0});
  std::fill_n(lacking, n_words, 0);

  // From the last member back, each splits every cell so far in three.
  for (std::size_t k = members.size(), n_cells = 1; k-- > 0; n_cells *= kLevels) {
    const LevelWord* words = planes_->feature(members[k]);
    const std::array<Level, kLevels> levels = levels_from_commonest(planes_->margins(members[k]));
    const std::size_t third = n_cells * n_words;
    for (std::size_t word = 0; word < n_words; ++word) {
      const std::uint64_t at[] = {words[word].at(levels[0]), words[word].at(levels[1]),
                                  words[word].at(levels[2])};
      lacking[word] |= words[word].at(kMissing);
      for (std::uint64_t* mask = &masks_[word]; mask < &masks_[third]; mask += n_words) {
        mask[2 * third] = *mask & at[2];
        mask[third] = *mask & at[1];
        *mask &= at[0];
      }
    }
  }
}

}  // namespace swarmomics
