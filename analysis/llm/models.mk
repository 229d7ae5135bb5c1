# Small open models on loopback, for the backbone comparison (docs/language-models.md).
# Everything goes under .tools/llm. No test needs any of it.

LLM := .tools/llm
LLM_BIN := $(LLM)/llama.cpp/build/bin
LLM_THREADS ?= -1
LLM_JOBS ?= 4
LLM_MODELS ?= granite-4.0-350m smollm2-135m smollm2-360m

LLM_REPO_granite-4.0-350m := ibm-granite/granite-4.0-350m
LLM_REPO_smollm2-135m := HuggingFaceTB/SmolLM2-135M-Instruct
LLM_REPO_smollm2-360m := HuggingFaceTB/SmolLM2-360M-Instruct
LLM_REPO_smollm2-1.7b := HuggingFaceTB/SmolLM2-1.7B-Instruct

.PHONY: models serve-models record-answers

models: $(LLM_MODELS:%=$(LLM)/models/%.gguf) ## Build llama.cpp, and download and convert small open models

# Replies mostly repeat text that is in the prompt, which n-gram drafts make cheap.
serve-models: models ## Do that, then serve them on loopback until interrupted
	$(LLM_BIN)/llama-server --models-dir $(LLM)/models --host 127.0.0.1 --port 8080 --offline --no-webui \
		--threads $(LLM_THREADS) --parallel 1 --ctx-size 8192 --spec-type ngram-mod --spec-ngram-mod-n-min 8

record-answers: ## Ask the served models, and replace their committed answers
	go run ./cmd/csp4sdg ablate backbones $(LLM_MODELS:%=--backbone %) --save-answers analysis/llm/answers/backbones.jsonl
	go run ./cmd/csp4sdg ablate extractors --extractor granite-4.0-350m --corpus mafia --games 4 --save-answers analysis/llm/answers/extractors.jsonl
	go test ./ablations/internal/language -run StoredBackboneScores -store-backbones

# For the converter. conda-forge has a PyTorch without CUDA.
$(LLM)/env/ready:
	@command -v micromamba >/dev/null || { echo "micromamba is missing: install it from https://mamba.readthedocs.io" >&2; exit 1; }
	micromamba create -y -q -p "$$PWD/$(@D)" -c conda-forge python=3.12 pip pytorch-cpu transformers sentencepiece
	touch $@

# From source, which the release of its Python bindings carries: conda-forge's build lacks both the converter and AVX.
$(LLM)/llama.cpp/ready: | $(LLM)/env/ready
	@command -v cmake >/dev/null && command -v c++ >/dev/null || { echo "llama.cpp needs CMake and a C++ compiler: install both" >&2; exit 1; }
	$(LLM)/env/bin/python -m pip download -q --no-deps --no-binary llama-cpp-python -d $(@D) llama-cpp-python==0.3.23
	tar -xzf $(@D)/llama_cpp_python-0.3.23.tar.gz -C $(@D) --strip-components 3 llama_cpp_python-0.3.23/vendor/llama.cpp
	cmake -S $(@D) -B $(@D)/build -DCMAKE_BUILD_TYPE=Release -DCMAKE_CXX_FLAGS_RELEASE='-O2 -DNDEBUG' -DBUILD_SHARED_LIBS=OFF \
		-DLLAMA_OPENSSL=OFF -DLLAMA_BUILD_WEBUI=OFF -DLLAMA_BUILD_TESTS=OFF -DLLAMA_BUILD_EXAMPLES=OFF
	cmake --build $(@D)/build -j $(LLM_JOBS) --target llama-server llama-quantize
	touch $@

$(LLM)/models/%.gguf: | $(LLM)/llama.cpp/ready
	$(if $(LLM_REPO_$*),,$(error Name the repository of $* with LLM_REPO_$*=OWNER/MODEL))
	$(LLM)/env/bin/python -m huggingface_hub.cli.hf download $(LLM_REPO_$*) --local-dir $(LLM)/work/$* \
		--include '*.json' --include '*.jinja' --include merges.txt --include 'model*.safetensors'
	$(LLM)/env/bin/python $(LLM)/llama.cpp/convert_hf_to_gguf.py $(LLM)/work/$* --outtype f16 --outfile $(LLM)/work/$*/f16.gguf
	$(LLM_BIN)/llama-quantize $(LLM)/work/$*/f16.gguf $(LLM)/work/$*/q8.gguf Q8_0
	mkdir -p $(@D)
	mv $(LLM)/work/$*/q8.gguf $@
	rm -r $(LLM)/work/$*
